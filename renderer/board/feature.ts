import type { Feature } from '../workspace/registry/feature'
import { may, useApp } from '../workspace/store'
import { showBoard } from './show-board'

const shownPhase = () => useApp.getState().open?.getState().entry.phase

export const boardFeature: Feature = {
  actions: [
    {
      id: 'board',
      title: 'Show the phase board',
      key: 'Alt+B',
      when: () => may('owner') && !!shownPhase(),
      run: () => showBoard(shownPhase() ?? ''),
    },
  ],
}
