export const style = `
:root { color-scheme: light dark; --page: light-dark(#fff, #17181b); --panel: light-dark(#f7f7f5, #1f2025);
  --line: light-dark(#e0e0dc, #363841); --text: light-dark(#1d1f24, #e6e7ea); --quiet: light-dark(#62666f, #9da2ad);
  --good: light-dark(#17703c, #72d197); --warning: light-dark(#865a00, #e8bb5c) }
body { max-width: 50rem; margin: 0 auto; padding: 2.5rem 1.5rem; background: var(--page); color: var(--text);
  font: 15px/1.6 Inter, system-ui, sans-serif; overflow-wrap: anywhere }
h1, h2, h3, h4 { line-height: 1.25; margin: 1.5em 0 .5em; break-after: avoid }
h1 { font-size: 1.7rem } h2 { font-size: 1.25rem } h3 { font-size: 1.05rem }
p, ul, ol, pre, table, blockquote { margin: .6em 0 }
a { color: inherit }
code, .tag { font: .86em/1.55 'JetBrains Mono', ui-monospace, monospace; font-variant-ligatures: none }
:not(pre) > code { padding: .1em .3em; border-radius: 4px; background: var(--panel) }
pre { padding: .8rem 1rem; border: 1px solid var(--line); border-radius: 8px; background: var(--panel); white-space: pre-wrap;
  line-height: 1.3 }
blockquote { padding-left: .9rem; border-left: 3px solid var(--line); color: var(--quiet) }
table { border-collapse: collapse } th, td { padding: .3rem .7rem; border: 1px solid var(--line); text-align: left; overflow-wrap: break-word }
hr { border: 0; border-top: 1px solid var(--line) }
article + article, nav + article { margin-top: 4rem; break-before: page }
header { margin-bottom: 2rem; padding: 1rem 1.25rem; border: 1px solid var(--line); border-radius: 10px; background: var(--panel) }
header h1 { margin: .2rem 0 .8rem } header code { padding: 0 }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .15rem 1.25rem; margin: 0; font-size: .9rem }
dt { grid-column: 1; color: var(--quiet) } dd { grid-column: 2; margin: 0; white-space: pre-wrap }
.status { color: var(--warning); font-size: .8rem; font-weight: 700; letter-spacing: .06em; text-transform: uppercase }
.approved { color: var(--good) }
.tag, .meta { color: var(--quiet) } .tag { font-size: .78em } .meta { font-size: .85rem }
.name { font-size: 1.05rem; font-weight: 600; break-after: avoid } .name .tag { font-weight: 400 }
.element { margin: .5rem 0 } .inside { padding-left: 1rem } .inside > * { margin: .25em 0 }
.task, .thread { margin: .8rem 0; padding: .7rem 1rem; border: 1px solid var(--line); border-radius: 8px }
.thread, tr { break-inside: avoid } .thread p, .thread blockquote { margin: .3em 0; white-space: pre-wrap }
.review { margin-top: 3rem; border-top: 2px solid var(--line) }
@page { margin: 18mm }
@media print { :root { color-scheme: light } body { max-width: none; padding: 0; font-size: 10.5pt } }
`
