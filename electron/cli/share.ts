import { counted } from '#shared/checks/wording'
import type { Connection } from '#shared/client/connection'
import type { GuestRole } from '#shared/protocol/share'
import { withHost } from '../host/connect'
import { openPath } from './named-plans'

interface Options {
  role: GuestRole
  hours?: number
  relay?: string
  token?: string
  revoke?: boolean
  json?: boolean
}

/** A file means that plan, and a phase's folder means all of its plans. */
async function plansToShare(connection: Connection, path: string) {
  const { project, plan, real } = await openPath(connection, path)
  const plans = plan ? [plan] : project.plans.filter(({ phase }) => phase === real).map(({ id }) => id)
  if (plans.length === 0) throw new Error(`${path} is neither a plan nor the folder of a GSD phase.`)
  return plans
}

async function revoke(connection: Connection, plans: string[]) {
  const { invites } = await connection.send('invite.list', {})
  const ending = invites.filter((invite) => invite.plans.some((plan) => plans.includes(plan)))
  for (const { id } of ending) await connection.send('invite.revoke', { invite: id })
  return ending.length
}

export const run = (path: string, { role, hours, relay, token, json, ...options }: Options) =>
  withHost(async (connection) => {
    const plans = await plansToShare(connection, path)
    if (options.revoke) {
      const revoked = await revoke(connection, plans)
      console.log(json ? JSON.stringify({ revoked }) : `Revoked ${counted(revoked, 'invite')}.`)
      return 0
    }
    const invite = await connection.send('invite.create', {
      plans,
      role,
      hours,
      relay: relay ? { url: relay, token } : undefined,
      keepHost: true,
    })
    const expires = new Date(invite.expires)
    console.log(json ? JSON.stringify({ url: invite.link, id: invite.id, role, expires }) : invite.link)
    if (!json)
      console.error(`Whoever has this link can ${role} until ${expires.toLocaleString()}. --revoke ends it.`)
    return 0
  })
