import { expect, test } from 'vitest'
import { planPlaces } from '../../../electron/agents/plan-places'
import { locate } from '../../../electron/project/finding/root'
import { scratch } from './scratch'

const phase = '.planning/phases/01-a'

test.each([
  ['a plan', [`${phase}/01-01-PLAN.md`], `${phase}/01-01-PLAN.md`, '.'],
  ['a phase folder', [`${phase}/01-01-PLAN.md`], phase, '.'],
  ['a nested plan', [`${phase}/plans/PLAN-01.md`], `${phase}/plans/PLAN-01.md`, '.'],
  ['a plan folder with no repository', ['docs/plans/a.md'], 'docs/plans', '.'],
  ['a plain plans folder', ['plans/a.md'], 'plans/a.md', '.'],
  ['the way to a plan folder', ['.git/HEAD', 'docs/plans/a.md'], 'docs', '.'],
  ['a source folder', ['.git/HEAD', 'src/a.ts'], 'src', 'src'],
  ['a file in a source folder', ['.git/HEAD', 'src/a.md'], 'src/a.md', '.'],
  ["a package's own plan", ['.git/HEAD', 'web/.claude/plans/a.md'], 'web/.claude/plans/a.md', 'web'],
  ['a deep folder called plans', ['.git/HEAD', 'src/billing/plans/a.md'], 'src/billing/plans/a.md', '.'],
  ['a repository called conductor', ['conductor/.git/HEAD'], 'conductor', 'conductor'],
  ['a project in a folder called specs', ['specs/shop/docs/plans/a.md'], 'specs/shop', 'specs/shop'],
  ['a loose file', ['notes/a.md'], 'notes/a.md', 'notes'],
  [
    'a file under home',
    ['../home/.claude/x', '../home/.git/x', '../home/a/b.md'],
    '../home/a/b.md',
    '../home/a',
  ],
  ['a folder of plans in home', ['../home/plans/a.md'], '../home/plans', '../home/plans'],
  [
    "Claude Code's folder",
    ['../home/.claude/plans/a.md'],
    '../home/.claude/plans/a.md',
    '../home/.claude/plans',
  ],
])('finds the project of %s', (_, files, opened, root) => {
  const box = scratch(files)
  const file = opened.endsWith('.md') ? box.path(opened) : undefined
  expect(locate(box.path(opened), planPlaces)).toEqual({ root: box.path(root), file })
})

test('a folder named in the settings belongs to their project', () => {
  const box = scratch({ '.planroom.yml': 'folders: [notes/rfc]', 'notes/rfc/a.md': '' })
  expect(locate(box.path('notes/rfc'), planPlaces).root).toBe(box.project)
})

test("a plan in Gemini CLI's temporary folder belongs to the project that it was written for", () => {
  const box = scratch()
  const file = box.write('../home/.gemini/tmp/shop/1/plans/a.md', '')
  box.write('../home/.gemini/tmp/shop/.project_root', `${box.project}\n`)
  expect(locate(file, planPlaces)).toEqual({ root: box.project, file })
})

test('gives real paths', () => {
  const box = scratch(['plans/a.md'])
  box.link('../shortcut', '.')
  expect(locate(box.path('../shortcut/plans/a.md'), planPlaces)).toEqual({
    root: box.project,
    file: box.path('plans/a.md'),
  })
})

test('says which path is missing', () => {
  const path = scratch().path('gone.md')
  expect(() => locate(path, planPlaces)).toThrow(`Cannot open ${path}: it does not exist.`)
})
