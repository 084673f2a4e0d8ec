import { symlinkSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { linkedImage, linkedPlace } from '../../../electron/project/files/linked'
import { createSandbox } from '../../support/sandbox'

function project() {
  const box = createSandbox()
  onTestFinished(() => box.close())
  box.write('docs/my design.md', '# Design\n\n## Notes\n\n## Notes\n\n## Why `x`?\n')
  box.write('src/shelf.ts', '')
  box.write('docs/flow.png', 'png')
  box.write('../secret.png', 'secret')
  return { box, plan: box.write('docs/plans/plan.md', '') }
}

test.each([
  ['../my%20design.md#notes-1', 'docs/my design.md', 5],
  ['../my design.md#why-x', 'docs/my design.md', 7],
  ['../../src/shelf.ts#L12-L20', 'src/shelf.ts', 12],
  ['src/shelf.ts:3', 'src/shelf.ts', 3],
  ['file:///src/shelf.ts', 'src/shelf.ts', undefined],
])('the link %s leads to its file and line', (target, path, line) => {
  const { box, plan } = project()
  expect(linkedPlace(box.project, plan, target)).toEqual({ path: box.path(path), line })
})

test('an image is served only from inside the project, by its real path', () => {
  const { box, plan } = project()
  const image = (target) => () => linkedImage(box.project, plan, target)
  symlinkSync(box.path('../secret.png'), box.path('docs/out.png'))
  symlinkSync(box.path('src/shelf.ts'), box.path('docs/code.png'))
  box.write('docs/huge.png', Buffer.alloc(10 * 2 ** 20 + 1))
  expect(image('../flow.png')()).toBe(`data:image/png;base64,${btoa('png')}`)
  for (const target of [
    '../../../secret.png',
    box.path('../secret.png'),
    '../out.png',
    '..%2F..%2F..%2Fsecret.png',
  ])
    expect(image(target)).toThrow(/There is no file/)
  expect(image('../code.png')).toThrow(/not an image/)
  expect(image('../huge.png')).toThrow(/limit of 10 MB/)
  expect(image('javascript:alert(1)')).toThrow(/not a file of the project/)
})
