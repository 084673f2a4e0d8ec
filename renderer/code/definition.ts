import { EditorView } from '@codemirror/view'
import { complain, tell } from '../ui/toasts'
import { connection } from '../workspace/host/connection'
import { shown } from '../workspace/plan/shown'
import { noteLines, showCode, shownVisit, viewer } from './state'

/** Opens the definition of the word at the pane's cursor, with its uses. If there are several, it lists them. */
export async function goToDefinition(): Promise<void> {
  const [visit, name, place] = [shownVisit(), viewer.current?.word(), viewer.current?.selection()]
  if (!visit || !name || !place) return tell('Put the cursor in a name first.')
  const found = await connection.send('code.definitions', { plan: shown().id, name, from: place.path })
  // The user has moved on meanwhile.
  if (shownVisit() !== visit) return
  const [only] = found
  if (!only) return tell(`No definition of ${name} was found.`)
  const target = found.length === 1 ? only : { path: name, candidates: found }
  noteLines(place)
  showCode({ ...target, symbol: name, origin: visit.origin })
}

/** Mod-click on a name. The press has put the cursor there. */
export const definitionOnClick = EditorView.domEventObservers({
  click({ ctrlKey, metaKey }) {
    if (ctrlKey || metaKey) goToDefinition().catch(complain)
  },
})
