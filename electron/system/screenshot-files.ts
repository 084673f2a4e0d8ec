import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { screenshotLinks } from '#shared/review/screenshots'
import { dataFolder } from './data-folder'

export const screenshotFile = (name: string) => join(dataFolder(), 'screenshots', name)

/** Words for an agent, with each screenshot's path in place of its name. Guests keep the names, since a path tells of this machine. */
export const withScreenshotPaths = (text: string) =>
  text.replace(screenshotLinks, (_, name: string) => {
    const file = screenshotFile(name)
    if (!existsSync(file)) return '(A screenshot that Planroom does not have.)'
    return `![Screenshot](${/[\s()]/.test(file) ? `<${file}>` : file})`
  })
