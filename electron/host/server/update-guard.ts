import * as Y from 'yjs'
import { limits } from '#shared/plan/limits'
import { textOf } from '#shared/review/documents'

/**
 * Judges an editor's update before it is applied, since `applyUpdate` is not atomic, and one embed in the
 * text hangs every editor that receives it. Throws for what no honest editor sends.
 * `early` means that it builds on something that has not arrived, as when typing during a reconnection.
 */
export function judgeUpdate(doc: Y.Doc, update: Uint8Array): 'fine' | 'early' | 'too-large' {
  const { structs, ds } = Y.decodeUpdate(update)
  const clocks = new Map<number, number>()
  const clockOf = (client: number) => clocks.get(client) ?? Y.getState(doc.store, client)
  let growth = 0
  for (const struct of structs) {
    const { client, clock } = struct.id
    if (!(struct instanceof Y.Item || struct instanceof Y.GC) || clock > clockOf(client)) return 'early'
    if (struct instanceof Y.Item && !isPlainText(struct))
      throw new Error('An update may hold only plain text.')
    if (struct instanceof Y.Item && struct.countable && clock >= clockOf(client)) growth += struct.length
    clocks.set(client, Math.max(clockOf(client), clock + struct.length))
  }
  const isKnown = (id: Y.ID | null) => !id || id.clock < clockOf(id.client)
  for (const struct of structs)
    if (struct instanceof Y.Item && !(isKnown(struct.origin) && isKnown(struct.rightOrigin))) return 'early'
  for (const [client, deletions] of ds.clients)
    if (deletions.some(({ clock, len }) => clock + len > clockOf(client))) return 'early'
  // Twice the limit, since an update that replaces the whole text adds before it removes.
  return textOf(doc).length + growth > 2 * limits.planBytes ? 'too-large' : 'fine'
}

function isPlainText({ content, parent, parentSub }: Y.Item) {
  // Before it is applied, an item names its root type, or leaves its parent to be found from its neighbours.
  if (parentSub !== null || (parent !== null && (parent as unknown) !== 'text')) return false
  return (
    content instanceof Y.ContentDeleted || (content instanceof Y.ContentString && !content.str.includes('\r'))
  )
}
