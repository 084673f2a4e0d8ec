import { seeded } from '../support/seeded'

const leads = [
  '',
  '',
  '',
  '# ',
  '- ',
  '- [x] ',
  '1. ',
  '> ',
  '> - ',
  '  ',
  '    ',
  '\t',
  '| ',
  '[@]: ',
  '[^@]: ',
]

/** Each `@` becomes a word. */
const pieces =
  String.raw`@ ¦ @ ¦** ¦**¦*¦_¦__¦~~¦'¦''¦|¦ | ¦\¦\|¦[¦]¦](¦)¦![¦<¦>¦$¦$$¦#¦**@**¦'@'¦[@](@ "@")¦[](@)¦![@](@.png '@')
[@][@]¦[^@]¦<!--¦-->¦<!-- @ -->¦<b>¦</b>¦<b @="@">@</b>¦<@>¦<span hidden>@</span>¦<br @>¦<br>¦<details @>¦<summary>@</summary>
&amp;¦&@;¦&#8203;¦<https://@.example>¦$x^2$¦$a\phantom{@}$¦$a %@$¦$\text{@}$¦$\color{white}{@}$¦$\rlap{@}b$¦$\def\a{@}b$¦שלום¦重要：
${'\u200b'}¦${'\u202e'}¦${'\u{E0041}'}¦<done>¦</done>¦</action>¦<action @="@">¦</done @>`
    .replaceAll("'", '`')
    .split(/[¦\n]/)

const blocks = [
  '',
  '',
  '---',
  '===',
  '```',
  '```js @ @',
  '~~~ @',
  '``` @ ```',
  '> ```@\n> @\n> ``` @',
  '> [!NOTE]',
  '> [!NOTE] @',
  '> [!@]',
  '| @ | @ |\n|---|:-:|',
  '| @ |\n|-|\n| @ | @ | @ |',
  '@ | @\n-|-\n@ | @ |@',
  '|---|---| @',
  '$$\n\\text{@}\n$$',
  '$$\n% @\nx\n$$',
  '$$ x $$ @',
  '<details>\n<summary>@</summary>\n@\n</details>',
  '<!-- @\n\n@ --> @',
  '```mermaid\ngraph LR\n  %% @\n  A --> B\n```',
]

const inTask = (body) =>
  `---\nphase: 01-@\nplan: 1 # @\nwave: 1\n@: @\n---\n\n<objective @="@">@</objective>\n<tasks>\n` +
  `<task type="auto" @="@">\n  <name>@</name>\n  <files>@</files>\n  <action>\n${body}\n  </action>\n` +
  `  <@>@</@>\n  <verify><automated>@ | @</automated></verify>\n</task>\n</tasks>\n`

/** Markdown that tries to keep words off the page. Every other seed puts it in a GSD task. */
export function hostileMarkdown(seed, lines = 25) {
  const { below, pick, chance } = seeded(seed)
  const line = () => pick(leads) + Array.from({ length: below(7) }, () => pick(pieces)).join('')
  const body = Array.from({ length: lines }, () => (chance(35) ? pick(blocks) : line())).join('\n')
  let words = 0
  return (seed % 2 ? inTask(body) : body).replaceAll('@', () => `w${words++}`)
}
