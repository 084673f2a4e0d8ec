import { carryMode, currentMode, setMode, toggleSource } from '../workspace/mode'
import type { Feature } from '../workspace/registry/feature'
import { hasPlan, may, useApp } from '../workspace/store'
import { modeKeys, ModeSwitch } from './ModeSwitch'
import { PlanEditor } from './PlanEditor'
import { CursorLine, DialectName } from './status'

const Line = () => useApp((state) => !!state.open) && <CursorLine />

export const textFeature: Feature = {
  actions: [
    {
      id: 'editor.mode',
      title: 'Switch between Review and Edit',
      key: modeKeys.edit,
      when: () => hasPlan() && may('edit'),
      run: () => setMode(currentMode() === 'review' ? 'edit' : 'review'),
    },
    {
      id: 'editor.source',
      title: 'Switch to Source and back',
      key: modeKeys.source,
      when: hasPlan,
      run: toggleSource,
    },
  ],
  items: [
    { slot: 'editor', order: 10, View: PlanEditor },
    { slot: 'header', order: 20, View: ModeSwitch },
    { slot: 'planStatus', order: 20, View: DialectName },
    { slot: 'status', order: 30, View: Line },
  ],
  carryOver: (from, to) => carryMode(from.getState().id, to.getState().id),
}
