import { join } from 'node:path'
import Database from 'libsql'

/** Changes every stored invite by an SQL expression on its JSON `value`, while no host runs. */
export function rewriteInvites(box, change) {
  const store = new Database(join(box.data, 'planroom.db'))
  store.exec(`UPDATE records SET value = ${change} WHERE kind = 'invite'`)
  store.close()
}
