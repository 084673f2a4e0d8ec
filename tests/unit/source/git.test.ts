import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { expect, test, vi } from 'vitest'
import { git } from '../../../electron/source/git'
import { scratch } from '../project/scratch'

function repository() {
  const box = scratch({ 'a.txt': 'one\n', '.gitattributes': '*.txt diff=mine filter=mine\n' })
  const plain = (...args) => execFileSync('git', args, { cwd: box.project, stdio: 'pipe' }).toString()
  plain('init', '-q')
  plain('add', '.')
  plain('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'First')
  box.write('a.txt', 'two\n')
  return { ...box, plain, mark: box.path('../ran').replaceAll('\\', '/') }
}

test.each(['core.fsmonitor', 'diff.external', 'diff.mine.textconv', 'filter.mine.clean'])(
  'the program that %s names is not run',
  async (key) => {
    const { project, plain, mark, path } = repository()
    plain('config', key, `touch '${mark}'; true`)
    const index = readFileSync(path('.git/index'))
    expect(await git(project, ['diff'])).toMatchObject({ text: expect.stringContaining('-one\n+two') })
    for (const command of [['status'], ['ls-files', '-m'], ['log', '-p'], ['show']])
      expect((await git(project, command)).ok).toBe(true)
    expect(existsSync(mark)).toBe(false)
    expect(readFileSync(path('.git/index'))).toEqual(index)

    plain('diff')
    expect(existsSync(mark)).toBe(true)
  },
)

test('a filter that cannot be switched off stops the command', async () => {
  const { project, plain, mark, path } = repository()
  writeFileSync(path('.gitattributes'), '*.txt filter=a=b\n')
  plain('config', 'filter.a=b.clean', `touch '${mark}'`)
  expect(await git(project, ['diff'])).toMatchObject({ ok: false, why: 'failed' })
  expect(existsSync(mark)).toBe(false)
})

test("a git hook's variables do not choose the repository", async () => {
  const { project } = repository()
  vi.stubEnv('GIT_DIR', '/nowhere')
  expect(await git(project, ['ls-files'])).toMatchObject({ text: '.gitattributes\na.txt\n' })
})

test('a failure and a missing git are told apart', async () => {
  const { project } = repository()
  expect(await git(project, ['rev-parse', '--verify', 'none'])).toMatchObject({
    why: 'failed',
    exitCode: 128,
  })
  vi.stubEnv('PATH', '.')
  expect(await git(project, ['status'])).toMatchObject({ why: 'no-git' })
})

test('a partial clone fetches nothing, since its settings name the program that would', async () => {
  const { project, plain, mark, path } = repository()
  plain('config', 'uploadpack.allowFilter', 'true')
  plain('clone', '-q', '--filter=blob:none', '--no-checkout', pathToFileURL(project).href, 'clone')
  plain('-C', 'clone', 'config', 'remote.origin.uploadpack', `touch '${mark}'; git-upload-pack`)
  expect((await git(path('clone'), ['show', 'HEAD:a.txt'])).ok).toBe(false)
  expect(existsSync(mark)).toBe(false)

  vi.stubEnv('GIT_NO_LAZY_FETCH', '0')
  plain('-C', 'clone', 'show', 'HEAD:a.txt')
  expect(existsSync(mark)).toBe(true)
})
