import { readFileSync } from 'node:fs'
import { chromium } from 'playwright'
import config from '../playwright.config'

// electron-builder makes each system's formats from the large one. The small one is read at every start.
const sizes = { icon: 1024, window: 128 }

const browser = await chromium.launch(config.use?.launchOptions)
const page = await browser.newPage()
await page.setContent(`<body style="margin: 0">${readFileSync('resources/icons/icon.svg', 'utf8')}`)
for (const [name, size] of Object.entries(sizes)) {
  await page.setViewportSize({ width: size, height: size })
  await page.screenshot({ path: `resources/icons/${name}.png`, omitBackground: true })
}
await browser.close()
