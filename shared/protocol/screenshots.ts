import * as v from 'valibot'
import { screenshotName } from '../review/screenshots'
import { command, plan } from './define'

const name = v.pipe(v.string(), v.regex(screenshotName, 'That is not the name of a screenshot.'))

export const screenshotCommands = {
  /** The client chooses the name, so that a comment can hold it at once, and sending it twice stores it once. */
  'screenshot.add': command('comment', { plan, name, base64: v.string() }).returning(),
  'screenshot.get': command('view', { plan, name }).returning<{ base64: string }>(),
}
