import { describe, expect, it } from 'vitest'
import { check, checkAlone, gsdPlan, humanCheck, mustHaves, task } from '../fixture'

describe('the frontmatter', () => {
  it.each(['phase', 'plan', 'type', 'wave', 'depends_on', 'files_modified', 'autonomous'])(
    'needs %s, and the fix adds it',
    (key) => {
      const report = check(gsdPlan({ [key]: undefined }))
      expect(report.found).toMatchObject([
        { severity: 'blocker', dimension: 'schema', message: `The frontmatter has no ${key}.` },
      ])
      expect(check(report.fixed()).found).toEqual([])
    },
  )

  it('renames a misspelt key rather than adding another', () => {
    expect(check(gsdPlan().replace('files_modified', 'files-modified')).fixed()).toBe(gsdPlan())
  })

  it.each([
    ['type', 'banana'],
    ['wave', 'soon'],
    ['wave', '-1'],
    ['plan', 'NN'],
    ['autonomous', 'constructor'],
    ['depends_on', '{a: b}'],
    ['must_haves', 'true'],
    ['user_setup', 'later'],
  ])('blocks %s: %s', (key, value) => {
    expect(check(gsdPlan({ [key]: value })).brief).toEqual(['blocker frontmatter-bad-value'])
  })

  it.each(['True', 'yes'])('mends autonomous: %s, which GSD reads as false', (autonomous) => {
    expect(check(gsdPlan({ autonomous })).fixed()).toBe(gsdPlan())
  })

  it('warns when it contradicts the file name, but not over padding', () => {
    expect(check(gsdPlan({ phase: '05-pay', plan: '02' })).brief).toEqual(
      Array(2).fill('warning frontmatter-name-mismatch'),
    )
    expect(check(gsdPlan({ phase: '4', plan: '1' })).found).toEqual([])
  })

  it('is missing once, not key by key', () => {
    expect(check(gsdPlan().replace(/^---[^]*?---\n/, '')).brief).toEqual(['blocker frontmatter-missing'])
  })

  it('is not demanded of a quick task', () => {
    const text = gsdPlan({
      phase: undefined,
      wave: undefined,
      requirements: undefined,
      must_haves: undefined,
    })
    expect(check(text, { id: '260101-abc', name: '260101-abc-tidy', quick: true }).found).toEqual([])
  })

  it('warns of a file outside the project', () => {
    expect(check(gsdPlan({ files_modified: '[src/basket.ts, ../x.ts]' })).found).toMatchObject([
      { rule: 'file-outside-project', at: '../x.ts' },
    ])
  })

  it('checks user_setup', () => {
    const good = '\n  - service: mail\n    env_vars:\n      - name: MAIL_KEY\n        source: Dashboard'
    expect(check(gsdPlan({ user_setup: good })).found).toEqual([])
    expect(check(gsdPlan({ user_setup: '\n  - why: mail\n    env_vars: [MAIL_KEY]' })).brief).toEqual(
      Array(2).fill('warning user-setup-incomplete'),
    )
  })
})

describe('plans as people save them', () => {
  it.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a byte order mark', (text) => `\uFEFF${text}`],
    [
      'must_haves indented by four',
      (text) => text.replace(/^ +(?=truths|artifacts|- [Ap]|provides)/gm, '  $&'),
    ],
  ])('read the same with %s', (_, save) => {
    const report = check(save(gsdPlan()))
    expect([report.found, report.outcome('6').outcome]).toEqual([[], 'human'])
  })

  it('report a YAML error as that, and not as missing data', () => {
    const link = 'from: src/basket.ts\n      to: total\n      via: call\n      pattern: "a\\.b"'
    expect(check(gsdPlan({ must_haves: mustHaves({ link }) })).brief).toEqual(['blocker yaml-invalid'])
  })

  it('warn of a repeated key', () => {
    expect(check(gsdPlan().replace('wave: 1', 'wave: 1\nwave: 1')).brief).toEqual(['warning yaml-ambiguous'])
  })

  it('do not block a prose plan over its frontmatter', () => {
    expect(checkAlone('---\nname: "a" b\n---\n# Plan\n\n1. Do it\n').brief).toEqual(['warning yaml-invalid'])
  })

  it('do not pass an empty plan in silence', () => {
    for (const text of ['', ' \n\n']) expect(checkAlone(text).brief).toEqual(['warning plan-empty'])
  })

  it('report broken tags and fences', () => {
    expect(check(gsdPlan().replace('</task>', '')).brief).toEqual(['blocker tag-unclosed'])
    expect(check(`${gsdPlan()}</output>\n`).brief).toEqual(['warning tag-stray'])
    expect(checkAlone('# Plan\n\n```js\nx\n').brief).toEqual(['warning fence-unclosed'])
  })
})

describe('the body', () => {
  it.each(['objective', 'execution_context', 'context'])('should have <%s>', (name) => {
    const text = gsdPlan().replace(new RegExp(`<${name}>[^]*?</${name}>`), '')
    expect(check(text).found).toMatchObject([
      { severity: 'warning', message: expect.stringContaining(`no <${name}>`) },
    ])
  })

  it('should name the workflow, and the checkpoints reference if it has a checkpoint', () => {
    const text = gsdPlan({ autonomous: 'false' }, [task(), humanCheck]).replace(
      'workflows/execute-plan',
      'templates/summary',
    )
    expect(check(text).brief).toEqual(Array(2).fill('warning workflow-reference-missing'))
    const fixed = check(text).fixed()
    expect([check(fixed).found, fixed.includes('@~/.claude/gsd-core/references/checkpoints.md\n')]).toEqual([
      [],
      true,
    ])
  })

  it('must be finished', () => {
    expect(check(`${gsdPlan()}<!-- gsd:write-continue -->`).brief).toEqual(['blocker plan-unfinished'])
  })
})
