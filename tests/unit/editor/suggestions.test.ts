import { realpathSync } from 'node:fs'
import { CompletionContext } from '@codemirror/autocomplete'
import { expect, test } from 'vitest'
import { completePath } from '../../../electron/project/finding/paths'
import { suggestions } from '../../../renderer/editor/tools/suggestions'
import { gsdPlan, stateOf } from './state'

const project = {
  definitions: async () => [
    { kind: 'plan', id: '04-01', text: 'Order API' },
    { kind: 'requirement', id: 'PAY-01', text: 'Pay by card' },
    { kind: 'decision', id: 'D-02', text: 'Show the reason' },
  ],
  paths: async (prefix) => completePath(realpathSync('resources/example'), prefix),
}

/** What is offered at the `‸` when some of the plan is rewritten. */
async function offered(words, rewritten) {
  const text = gsdPlan.replace(words, rewritten)
  const context = new CompletionContext(stateOf(text.replace('‸', ''), { project }), text.indexOf('‸'), false)
  const results = await Promise.all(suggestions.map(async (source) => source(context)))
  return results.flatMap((result) => result?.options.map(({ label }) => label) ?? [])
}

test('frontmatter keys are those of their place that are not there yet', async () => {
  const top = await offered('wave: 2', 'wave: 2\nf‸')
  expect(top).toContain('files_modified')
  expect(top).not.toContain('wave')
  expect(await offered('src/pay.ts', 'src/pay.ts\n      p‸')).toContain('provides')
})

test.each([
  ['true', '‸', ['true', 'false']],
  ['[]', '["‸"]', ['04-01']],
  ['wave: 2', 'requirements:\n  - P‸', ['PAY-01']],
  ['src/pay.ts', 'src/cart/s‸', ['src/cart/store.ts']],
  ['src/*a*.ts', 'sr‸', ['src/']],
  ['Make it', 'Per D-‸', ['D-02']],
  ['Make it', 'See src/mail/‸', ['src/mail/send.ts']],
])('values, ids and paths are offered where they belong: %s → %s', async (words, rewritten, labels) => {
  expect(await offered(words, rewritten)).toEqual(labels)
})

test('tags are offered by their parent, and a task by its type', async () => {
  expect(await offered('</action>', '</action>\n  <‸')).toEqual(expect.arrayContaining(['<verify', '<done']))
  expect(await offered('</task>', '</task>\n<‸')).toContain('<task checkpoint:decision')
  expect(await offered('"auto"', '"‸"')).toContain('tdd')
})

test.each(['Per D-02‸', 'When a <‸', 'Plain words‸'])(
  'writing prose is not interrupted: %s',
  async (words) => {
    expect(await offered('Make it', words)).toEqual([])
  },
)
