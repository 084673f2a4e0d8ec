import type { Feature } from '../workspace/registry/feature'
import { SidePane } from '../workspace/SidePane'
import { hasPlan } from '../workspace/store'
import { codeActions } from './actions'
import { CodePane, linksOnDemand } from './on-demand'
import { codeState, showCode, shownVisit } from './state'
import { oneLine } from './wording'
import './code.css'

function Pane() {
  const visit = codeState.useValue(shownVisit)
  return (
    visit && (
      <SidePane side="code" label="Code">
        <CodePane visit={visit} />
      </SidePane>
    )
  )
}

export const codeFeature: Feature = {
  actions: codeActions,
  items: [{ slot: 'beside', order: 10, View: Pane }],
  editorExtension: linksOnDemand,
  showFile(path, line) {
    if (hasPlan()) showCode({ path, lines: line ? oneLine(line) : undefined })
    return hasPlan()
  },
}
