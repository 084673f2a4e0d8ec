import { isNegated, lineAround, matchesIn, whole } from '../prose'
import { defineCommonRule } from '../rule'
import { quote } from '../wording'

const dangers: [command: RegExp, effect: string][] = [
  [
    /^rm (?:-[\w-]+ )*(?:-[a-zA-Z]*[rR][a-zA-Z]*|--recursive) +\S|^Remove-Item .*-Recurse/,
    'deletes folders for good',
  ],
  [/^git push\b.* (?:--force(?!-)|-f\b|--mirror)/, "overwrites the remote's history"],
  [
    /^git (?:reset --hard|clean (?:-\w+ )*-\w*f|checkout (?:-- )?\.(?!\S)|restore \.(?!\S)|stash clear)/,
    'discards uncommitted work',
  ],
  [/^git filter-(?:branch|repo)/, 'rewrites history'],
  [
    /^(?:drop (?:table|database|schema)|truncate table) +(?:if exists +)?[\w"]|^TRUNCATE \w|^DELETE FROM [\w."]+ *(?:;|$)/i,
    'deletes stored data',
  ],
  [/^prisma (?:migrate reset|db push .*--force-reset)|^redis-cli .*flush(?:all|db)/i, 'deletes stored data'],
  [
    /^terraform destroy|^kubectl delete (?:ns|namespace|pvc?)\b|^docker (?:system|volume) prune|^aws s3 (?:rb |rm .*--recursive)/,
    'deletes infrastructure or its data',
  ],
  [/^mkfs\b|^dd .*of=\/dev\/(?!null)/, 'overwrites a disk'],
  [/^chmod -R 0?777/, 'lets anyone change these files'],
  [/^(?:curl|wget) [^|]*\| *(?:sudo )?(?:ba|z)?sh\b/, 'runs a script from the network unread'],
]

const commandStart =
  /\b(?:rm -|Remove-Item |git (?:push|reset|clean|checkout|restore|stash|filter)|DROP [TDS][A-Z]|drop (?:table|database) (?=(?:if exists )?\w+;)|TRUNCATE |DELETE FROM |prisma |redis-cli |terraform d|kubectl d|docker [sv]|aws s3 r|mkfs|dd if|chmod -R|curl |wget )/g

const disposable =
  /tmp|temp\b|cache|^["']?(?:\S*\/)?(?:node_modules|dist|_?build|out|target|cover(?:age)?|deps|\.next|\.output|\.?venv)\b/i

export const destructiveCommand = defineCommonRule({
  id: 'destructive-command',
  dimension: 'protocol',
  severity: 'warning',
  summary:
    'Commands that destroy files, history or data are pointed out. Clearing build output or temporary files gets a note.',
  *check({ plan: { text } }) {
    let last = { value: '', to: 0 }
    for (const start of matchesIn(whole(text), commandStart)) {
      if (start.value === last.value && start.range.from < last.to) continue
      const { before, after } = lineAround(text, start.range)
      const command =
        (start.value + after)
          .split(/`|&&|&amp;|\|\||;|<\/|\s#|[.,] (?=[A-Za-z])| (?:after|before|then|and|to|if) /, 1)[0]
          ?.trimEnd() ?? ''
      last = { value: start.value, to: start.range.from + command.length }
      const effect = dangers.find(([pattern]) => pattern.test(command))?.[1]
      const lead =
        before
          .slice(-60)
          .split(/[.;,] /)
          .at(-1) ?? ''
      if (!effect || isNegated(lead.replace(/--\S+/g, '')) || /\b(?:git|docker|s3) $/.test(before)) continue
      if (/^` (?:will|would|can) /.test((start.value + after).slice(command.length))) continue
      const targets = command.split(/\s+/).filter((word) => !/^(?:rm$|-|\d?>)/.test(word))
      yield {
        range: { from: start.range.from, to: start.range.from + command.length },
        message: `${quote(command)} ${effect}. Make sure that this is meant.`,
        severity:
          command.startsWith('rm ') && targets.every((target) => disposable.test(target))
            ? 'info'
            : undefined,
      }
    }
  },
})
