import { join } from 'node:path'
import Database from 'libsql'
import { Connection } from '#shared/client/connection'
import { joinPlan } from './sandbox'
import { routeFor } from './sharing'

/** Changes every stored invite by an SQL expression on its JSON `value`, while no host runs. */
export function rewriteInvites(box, change) {
  const store = new Database(join(box.data, 'planroom.db'))
  store.exec(`UPDATE records SET value = ${change} WHERE kind = 'invite'`)
  store.close()
}

/** A guest who keeps every decrypted byte that reaches them, on any socket. */
export async function joinAndRecord(box, link, name) {
  const route = routeFor(link, name)
  const received = []
  function open(path) {
    let listener
    const record = (event) => (received.push(Buffer.from(event.data)), listener?.(event))
    return Object.defineProperty(route.open(path), 'onmessage', {
      get: () => record,
      set(next) {
        listener = next
      },
    })
  }
  const connection = new Connection({ ...route, open })
  box.onClose(() => connection.close())
  const project = await connection.send('project.shared', {})
  const plan = await joinPlan(connection, project.plans[0].id)

  /** Asks for all that a guest can ask for, and gives all that they were ever sent. */
  async function everything() {
    const { documents } = await connection.send('plan.open', { plan: plan.id, documents: true })
    await connection.send('history.list', { plan: plan.id })
    for (let version = 0; version < 30; version++)
      await connection.send('history.text', { plan: plan.id, version }).catch(() => {})
    return [...received, ...Object.values(documents).map(atob)].join('\n')
  }
  return Object.assign(plan, { connection, project, everything })
}
