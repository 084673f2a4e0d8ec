import { FileCode } from 'lucide-react'
import { useLayout } from '../workspace/layout'
import { ActionButton } from '../workspace/registry/ActionButton'
import type { Feature } from '../workspace/registry/feature'
import { useApp } from '../workspace/store'
import { PlanEditor } from './PlanEditor'
import { CursorLine, DialectName } from './status'

function PlainSwitch() {
  const plain = useLayout((layout) => layout.plain)
  return <ActionButton action="editor.plain" look="quiet" icon={FileCode} aria-pressed={plain} />
}

const Line = () => useApp((state) => !!state.open) && <CursorLine />

export const textFeature: Feature = {
  actions: [
    {
      id: 'editor.plain',
      title: 'Switch to plain source and back',
      key: 'Alt+R',
      run: () => useLayout.setState(({ plain }) => ({ plain: !plain })),
    },
  ],
  items: [
    { slot: 'editor', order: 10, View: PlanEditor },
    { slot: 'header', order: 20, View: PlainSwitch },
    { slot: 'planStatus', order: 20, View: DialectName },
    { slot: 'status', order: 30, View: Line },
  ],
}
