import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, rmSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { signersPreamble } from '#shared/published/signers'
import { reviewFileFrom } from '../../electron/published/files'
import { trustFrom } from '../../electron/published/trust'
import { claimsUnder } from '../../electron/published/verifier'
import { sandbox } from '../support/integration'
import { commitAll, gitIn, makeKey, planPath, planText, signedReview } from '../support/publishing'

const signersFile = '.planroom/allowed_signers'

/** `main` asks for two approvals and lists Ann and Bob. The working tree has the plan, which Ann has approved. */
function pullRequest() {
  const box = sandbox()
  const git = gitIn(box)
  const [ann, bob, eve] = ['ann', 'bob', 'eve'].map((name) => makeKey(box.folder, name))
  git('init')
  box.write('.planroom.yml', 'approvals: 2\n')
  box.write(signersFile, ann.line + bob.line)
  commitAll(git)
  git('checkout', '-b', 'work')
  const add = ({ name, content }) => box.write(name, content)
  box.write(planPath, planText)
  add(signedReview(ann, planText))
  async function verify(path = planPath, revision = 'main') {
    const { code, stdout, stderr } = await box.run(['verify', path, '--trust', revision])
    return `${code} ${stdout}${stderr}`
  }
  return { box, git, ann, bob, eve, add, verify }
}

test('a changed plan fails, and so do an edited file, a copied signature and a scripted approval', async () => {
  const { box, ann, bob, add, verify } = pullRequest()
  const approval = signedReview(bob, planText)
  add(approval)
  expect(await verify()).toBe(`0 ${planPath}: approved by ann@example.com, bob@example.com\n`)
  box.write(planPath, planText.replace('429', '503'))
  expect(await verify()).toMatch(/^1 .*0 of 2 approvals\n.*changed since ann@example.com approved/)
  box.write(planPath, planText.replace('[ ] An example', '[x] An example'))
  expect(await verify()).toMatch(/^1 [^]*a tick is in no checkbox/)

  box.write(planPath, planText)
  const comment = signedReview(bob, planText, { position: 'comment' })
  add({ ...approval, content: comment.content.replace('position: comment', 'position: approve') })
  add({
    name: '.planroom/reviews/copied.review',
    content: approval.signed + signedReview(ann, planText).signature,
  })
  add(signedReview(bob, planText, { scripted: 'true' }))
  const result = await verify()
  expect(result).toMatch(/^1 .*1 of 2 approvals \(ann@example.com\)\n/)
  expect(result).toContain(`${approval.name} does not match its signature: it was edited`)
  expect(result).toContain('copied.review names bob@example.com, but has a signature by ann@example.com')
  expect(result).toContain('a scripted approval never counts')
})

test('a branch cannot add a signer, lower `approvals`, delete a merged objection or bring its own repository', async () => {
  const { box, git, ann, bob, eve, add, verify } = pullRequest()
  box.write(signersFile, ann.line + bob.line + eve.line)
  box.write('.planroom.yml', 'approvals: 1\n')
  add(signedReview(eve, planText))
  commitAll(git)
  const result = await verify()
  expect(result).toMatch(/^1 .*1 of 2 approvals/)
  expect(result).toContain(`is signed with a key that is not in ${signersFile} at main`)
  expect(result).toContain('`approvals` is 1 here, but only its value at main counts')

  box.write('docs/.planroom.yml', 'approvals: 1\n')
  cpSync(box.path('.planroom'), box.path('docs/.planroom'), { recursive: true })
  expect(await verify()).toMatch(/^1 [^]*There is no signer/)
  gitIn(box, box.path('docs'))('init')
  commitAll(gitIn(box, box.path('docs')))
  expect(await verify()).toMatch(/^2 .*lies in another repository/)
  for (const name of ['.git', '.planroom', '.planroom.yml'])
    rmSync(box.path(`docs/${name}`), { recursive: true })

  git('checkout', 'main')
  const objection = signedReview(ann, planText, { position: 'object' })
  add(objection)
  commitAll(git)
  git('checkout', 'work')
  add({ ...objection, content: objection.content.replace('position: object', 'position: comment') })
  expect(await verify()).toContain('ann@example.com objects, which outweighs their approval')
  expect(await verify(planPath, '--output=x')).toMatch(/^2 planroom: Cannot read --output=x/)
})

test('a branch cannot hand a plan to a laxer project, by a link or by deleting its settings', async () => {
  const { box, git, bob, add, verify } = pullRequest()
  const inner = 'billing/notes/limits.md'
  box.write('billing/.planroom.yml', 'approvals: 3\n')
  add(signedReview(bob, planText))
  commitAll(git)
  symlinkSync(box.write(inner, planText), box.path('docs/plans/link.md'))
  expect(await verify('docs/plans/link.md', 'HEAD')).toMatch(/^2 .*is a link into another project/)
  symlinkSync(box.path(planPath), box.path('billing/link.md'))
  rmSync(box.path('billing/.planroom.yml'))
  for (const path of [inner, 'billing/link.md'])
    expect(await verify(path, 'HEAD')).toMatch(/^2 .*At HEAD, billing\/.planroom.yml rules/)
})

test('links, huge files and hostile names are named, and never followed or printed as they are', async () => {
  const { box, bob, add, verify } = pullRequest()
  symlinkSync(
    box.write('elsewhere', signedReview(bob, planText).content),
    box.path('.planroom/reviews/link.review'),
  )
  truncateSync(add({ name: '.planroom/reviews/huge.review', content: '' }), 2 ** 30)
  add({ name: '.planroom/reviews/\u001b[2J\napproved.review', content: 'Nonsense' })
  mkdirSync(box.path('.planroom/reviews/folder.review'))
  const result = await verify()
  expect(result).toMatch(/^1 .*1 of 2 approvals/)
  for (const words of [
    'link.review is a link',
    'huge.review is larger than 16 MB',
    '\\u001b[2J\\u000aapproved.review is no review file',
  ])
    expect(result).toContain(words)
  rmSync(box.path('.planroom'), { recursive: true })
  symlinkSync(box.home, box.path('.planroom'))
  expect(await verify()).toMatch(/^2 .*is a symbolic link/)
})

test('the options of allowed_signers, revocation and the repository’s id decide whose signature counts', async () => {
  const { folder } = sandbox()
  const [ann, authority] = [makeKey(folder, 'ann', { type: 'ecdsa' }), makeKey(folder, 'authority')]
  const keygen = (...args) => execFileSync('ssh-keygen', ['-q', ...args], { cwd: folder })
  keygen('-s', authority.path, '-I', 'ann', '-n', ann.signer, `${ann.path}.pub`)
  const certified = { ...ann, path: `${ann.path}-cert.pub` }
  const plain = signedReview(ann, planText)
  async function problem(list, review = plain, revoked = undefined) {
    const trust = trustFrom('the list', Buffer.from(list), revoked && Buffer.from(revoked))
    const claim = claimsUnder(folder, trust)(reviewFileFrom('a.review', Buffer.from(review.content)))
    return (await claim.verified()) ? 'none' : claim.problem
  }
  const listed = (options) => `${ann.signer} ${options} ${ann.publicKey}\n`
  expect(await problem(`\ufeff${listed('namespaces="git,planroom-review"')}`.replace('\n', '\r\n'))).toBe(
    'none',
  )
  expect(await problem(listed('namespaces="git"'))).toContain('does not allow now')
  expect(
    await problem(
      listed('valid-before="20200101"'),
      signedReview(ann, planText, { date: '2019-01-01T00:00:00Z' }),
    ),
  ).toContain('expired')
  expect(await problem(ann.line, plain, `${ann.publicKey}\r\n`)).toContain('revoked')
  expect(await problem(ann.line, signedReview(ann, planText, {}, { namespace: 'git' }))).toContain(
    'does not match its signature',
  )
  expect(await problem(`*@example.com ${ann.publicKey}`)).toContain('only a pattern')

  const trusting = `*@example.com cert-authority ${authority.publicKey}`
  expect(await problem(trusting, signedReview(certified, planText))).toBe('none')
  expect(
    await problem(trusting, signedReview({ ...certified, signer: 'bob@example.com' }, planText)),
  ).toContain('does not allow')
  expect(await problem(trusting, signedReview(authority, planText))).not.toBe('none')

  const shop = signersPreamble('shop') + ann.line
  expect(await problem(shop, signedReview(ann, planText, { repository: 'shop' }))).toBe('none')
  for (const review of [plain, signedReview(ann, planText, { repository: 'blog' })])
    expect(await problem(shop, review)).toContain('was signed for another repository')
  const forBlog = signedReview(ann, planText, { repository: 'blog' })
  expect(await problem(ann.line, forBlog)).toContain('was signed for another repository')
  expect(await problem(shop + signersPreamble('blog'), forBlog)).toBe('none')
})

test('an approval stays outweighed if it is renamed, or if the objection has a newer format', async () => {
  const { box, bob, add, verify } = pullRequest()
  const approval = signedReview(bob, planText)
  const rejection = signedReview(bob, `${planText}More.\n`, { position: 'reject', follows: approval.id })
  add(rejection)
  add({ ...approval, name: approval.name.replace(approval.id, 'f'.repeat(20)) })
  expect(await verify()).toMatch(/^1 .*1 of 2 approvals.*\n.*was renamed/)
  add(approval)
  box.write(rejection.name, rejection.content.replace('planroom-review: 1', 'planroom-review: 2'))
  expect(await verify()).toMatch(/^2 .*the objection .* needs a newer Planroom/)
})

test('the files of format 1 still verify', async () => {
  const box = sandbox()
  cpSync(join('tests/fixtures/published/format-1'), box.project, { recursive: true })
  gitIn(box)('init')
  commitAll(gitIn(box))
  expect(await box.run(['verify', '.', '--trust', 'HEAD'])).toEqual({
    code: 0,
    stdout: `${planPath}: approved by ann@example.com, bob@example.com\n`,
    stderr: '',
  })
})
