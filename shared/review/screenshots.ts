/** A comment holds a screenshot as `![Screenshot](screenshot:<name>)`, so drafts, replies and edits carry it as text. */

/** The most that is stored of one. A guest's must fit in a command of 2 MB, as base64. */
export const screenshotMegabytes = (isOwner: boolean) => (isOwner ? 5 : 1.4)

export const screenshotTypes = { png: 'image/png', jpg: 'image/jpeg', webp: 'image/webp', gif: 'image/gif' }

export type ScreenshotExtension = keyof typeof screenshotTypes

/** Random enough that nobody can ask for a screenshot without having seen a comment that holds it. */
const name = `[0-9a-z]{20}\\.(?:${Object.keys(screenshotTypes).join('|')})`
const link = `!\\[Screenshot\\]\\(screenshot:(${name})\\)`

export const screenshotName = new RegExp(`^${name}$`)
export const screenshotLinks = new RegExp(link, 'g')

export const extensionOf = (screenshot: string) => screenshot.split('.')[1] as ScreenshotExtension

const screenshotLink = (screenshot: string) => `![Screenshot](screenshot:${screenshot})`

/** Words for a file that leaves this machine, where neither a screenshot's name nor its path would lead anywhere. */
export const withoutScreenshots = (text: string) => text.replace(screenshotLinks, '(a screenshot, left out)')

const trailing = new RegExp(`\\n?${link}`, 'g')

/** A comment's words, apart from its screenshots. `joinScreenshots` puts them together again. */
export const splitScreenshots = (body: string) => ({
  words: body.replace(trailing, ''),
  screenshots: [...new Set(Array.from(body.matchAll(screenshotLinks), ([, found = '']) => found))],
})

export const joinScreenshots = (words: string, screenshots: string[]) =>
  [...(words ? [words] : []), ...screenshots.map(screenshotLink)].join('\n')
