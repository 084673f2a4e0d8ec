import { shown } from '../workspace/plan/shown'
import type { Feature } from '../workspace/registry/feature'
import { hasPlan, may } from '../workspace/store'

export const undoFeature: Feature = {
  actions: [
    {
      id: 'history.undo',
      title: 'Undo',
      key: 'Mod+Z',
      outsideFields: true,
      when: () => hasPlan() && may('edit'),
      run: () => shown().editor.current?.undo(),
    },
    {
      id: 'history.redo',
      title: 'Redo',
      key: 'Mod+Shift+Z',
      outsideFields: true,
      when: () => hasPlan() && may('edit'),
      run: () => shown().editor.current?.redo(),
    },
  ],
}
