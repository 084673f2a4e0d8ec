import { existsSync, readFileSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { writeFileSync } from 'atomically'
import { Refusal } from '#shared/protocol/refusal'
import type { screenshotCommands } from '#shared/protocol/screenshots'
import { extensionOf, screenshotMegabytes, type ScreenshotExtension } from '#shared/review/screenshots'
import { explainWrite, makeFolder } from '../../system/data-folder'
import { screenshotFile } from '../../system/screenshot-files'
import type { OpenPlan } from '../plans/open-plan'
import type { Handlers } from '../server/handlers'
import type { Store } from '../store/database'
import { isMentionedIn, records } from '../store/records'
import type { ReviewServices } from './services'

/** The owner has this much in each review, and all its guests together have as much again. */
const roomMegabytes = 100
const mostScreenshots = 500

/** How long a screenshot that no comment or draft holds is kept, in case its comment is on its way. */
const graceMs = 60 * 60 * 1000

/** How each kind of file begins, read as Latin-1. */
const signatures: Record<ScreenshotExtension, RegExp> = {
  png: /^\x89PNG\r\n/,
  jpg: /^\xFF\xD8\xFF/,
  webp: /^RIFF[^]{4}WEBP/,
  gif: /^GIF8[79]a/,
}

const screenshotsOf = (store: Store, plan: string) => records(store, `screenshots/${plan}`)

/** Erases those whose comment was discarded, or edited before any verdict carried it. */
function dropUnused(store: Store, plan: OpenPlan) {
  const stored = screenshotsOf(store, plan.id)
  const old = stored.all().filter(({ at }) => at < Date.now() - graceMs)
  const review = old.length > 0 ? JSON.stringify(plan.review) : ''
  for (const { name } of old) {
    if (review.includes(name) || isMentionedIn(store, `drafts/${plan.id}`, name)) continue
    rmSync(screenshotFile(name), { force: true })
    stored.delete(name)
  }
}

export const screenshotHandlers = ({
  store,
  openPlan,
}: ReviewServices): Handlers<keyof typeof screenshotCommands> => ({
  'screenshot.add'({ plan: id, name, base64 }, { person }) {
    const plan = openPlan(id)
    const stored = screenshotsOf(store, id)
    const file = screenshotFile(name)
    const known = stored.get(name)
    // A screenshot never changes, since people may have judged it.
    if (known ? known.by !== person.id : existsSync(file))
      throw new Refusal('Another screenshot has that name.')
    if (known && existsSync(file)) return

    const guest = person.role !== 'owner'
    const data = Buffer.from(base64, 'base64')
    if (data.length > screenshotMegabytes(!guest) * 2 ** 20)
      throw new Refusal(`A screenshot can have ${screenshotMegabytes(!guest)} MB at most.`)
    if (!signatures[extensionOf(name)].test(data.toString('latin1', 0, 12)))
      throw new Refusal(`That file is not a ${extensionOf(name).toUpperCase()} image.`)
    dropUnused(store, plan)
    const sizes = stored.all().flatMap((each) => (each.guest === guest ? each.bytes : []))
    if (
      sizes.length >= mostScreenshots ||
      sizes.reduce((sum, size) => sum + size, data.length) > roomMegabytes * 2 ** 20
    )
      throw new Refusal(
        `This review has no room for more screenshots. It holds ${mostScreenshots}, or ${roomMegabytes} MB.`,
      )

    // The record comes first, so that a crash leaves no file that forgetting the plan would miss.
    stored.set(name, { name, by: person.id, guest, bytes: data.length, at: Date.now() })
    try {
      makeFolder(dirname(file))
      writeFileSync(file, data, { mode: 0o600 })
    } catch (error) {
      stored.delete(name)
      throw explainWrite(dirname(file), error)
    }
  },

  'screenshot.get'({ plan, name }) {
    const file = screenshotFile(name)
    if (!screenshotsOf(store, plan).get(name) || !existsSync(file))
      throw new Refusal('This screenshot is not in the review.')
    return { base64: readFileSync(file, 'base64') }
  },
})
