import * as v from 'valibot'
import { commands } from '#shared/protocol/commands'
import type { CommandName } from '#shared/protocol/messages'
import { Refusal } from '#shared/protocol/refusal'
import { hasRole } from '#shared/protocol/roles'
import type { PlanOpener } from '../plans/open-plan'
import { mayReach } from '../server/client'
import type { Dispatch } from '../server/control'
import type { Handlers } from '../server/handlers'
import { refuseWithheld } from '../sharing/refuse-withheld'
import type { Store } from '../store/database'

const isCommand = (name: string): name is CommandName => Object.hasOwn(commands, name)

const roleNames = { view: 'a viewer', comment: 'a commenter', edit: 'an editor', owner: 'the owner' }

/** Every command passes these checks of its name, its sender's role, its shape and its plan. */
export const dispatcher =
  (store: Store, openPlan: PlanOpener, handlers: Handlers<CommandName>): Dispatch =>
  async (name, input, context) => {
    if (!isCommand(name)) throw new Refusal(`There is no command "${name.slice(0, 40)}".`)
    const { role, input: schema } = commands[name]
    if (!hasRole(context.person, role))
      throw new Refusal(`That takes ${roleNames[role]}, and you are ${roleNames[context.person.role]} here.`)
    const parsed = v.safeParse(schema, input, { abortEarly: true })
    if (!parsed.success)
      throw new Refusal(`${v.getDotPath(parsed.issues[0]) ?? name}: ${parsed.issues[0].message}`)
    if ('plan' in parsed.output && !mayReach(context.client.access, parsed.output.plan))
      throw new Refusal('That plan was not shared with you.')
    if ('plan' in parsed.output) refuseWithheld(store, openPlan, context.client.access, parsed.output)
    return await handlers[name](parsed.output as never, context)
  }
