import AxeBuilder from '@axe-core/playwright'
import { expect } from './e2e'

/** Expects axe to find nothing within a selector. The dark theme differs only in its colours. */
export const auditOf = (page) => async (view, within) => {
  for (const theme of ['light', 'dark']) {
    await page.evaluate((name) => (document.documentElement.dataset.theme = name), theme)
    // Electron cannot open the blank page that axe's other mode needs.
    const axe = new AxeBuilder({ page }).setLegacyMode().include(within)
    const { violations } = await (theme === 'dark' ? axe.withRules('color-contrast') : axe).analyze()
    expect
      .soft(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        `${view}, ${theme}`,
      )
      .toEqual([])
  }
}
