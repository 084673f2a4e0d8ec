/** What a heading's words say about the section below it. */
export type SectionRole =
  /** It names the steps outright. */
  | 'steps'
  /** It holds the work, if anything there is numbered. */
  | 'work'
  /** Whatever is listed there is not work to do: goals, risks, checks, background. */
  | 'aside'
  | 'neutral'

/** `\b` knows only ASCII. CJK words need no boundary. */
const anyOf = (spaced: string, unspaced: string) =>
  new RegExp(`(?<![\\p{L}\`/_.])(?:${spaced})(?![\\p{L}\`/_])|${unspaced}`, 'iu')

const aside = anyOf(
  'verif\\p{L}+|validation|testing|tests|test (?:plan|cases|strategy|scenarios)|acceptance|criteria|definition of done|qa|' +
    'risks?|goals?|non-goals?|objectives?|purpose|context|background|overview|summary|motivation|problems?|issues?|causes?|' +
    'current|existing|findings|analysis|requirements|constraints|assumptions|prerequisites|dependencies|questions|' +
    'decisions?|alternatives|options|trade-?offs|considerations|principles|references|sources|links|notes|appendix|glossary|contents|' +
    'scope|future|follow-?ups?|deferred|rollback|recovery|edge cases|examples?|usage|flows?|architecture|structure|benefits|' +
    'metrics|outcomes?|results?|reproduce|reproduction|review|log|discoveries|post-completion|kill|why|how it works|' +
    'провер\\p{L}+|тестирование|критери\\p{L}+|риски?|цел[ьи]|контекст|обзор|проблем\\p{L}+|требования|вопросы|ссылки|источники|не входит|границы|' +
    'objetivos?|contexto|riscos|riesgos|critérios|criterios',
  '検証|確認|テスト|リスク|目的|目標|背景|概要|課題|要件|前提|参考|対象外|完了条件|验证|验收|测试|风险|目标|概述|问题|需求|现状|범위|검증|테스트|목표|배경|개요|위험',
)
const steps = anyOf(
  'steps|step-by-step|tasks|task (?:list|breakdown)|to-?dos?|action (?:items|plan)|work (?:items|breakdown|plan)|plan of work|milestones|' +
    '(?:implementation|execution|migration) (?:plan|sequence|order|phases|units|checklist|changes)|(?:key|proposed|planned|required|code) changes|' +
    '^(?:the )?(?:plan|changes|implementation)$|шаги|задачи|этапы|план (?:работ|действий|реализации)|^(?:план|реализация|изменения)$|passos|pasos|tarefas|tareas|étapes|schritte',
  '手順|ステップ|タスク|実装計画|実装内容|変更内容|作業内容|步骤|步驟|任务|任務|实施计划|实现计划|执行计划|단계|작업',
)
const work = anyOf(
  'implementation|changes?|plan|approach|solution|fix(?:es)?|phases|execution|work|progress|checklist|roadmap|modifications|to (?:modify|create|change)|sequence|' +
    'реализаци\\p{L}+|изменени\\p{L}+|план|решение|implementação|implementación',
  '実装|変更|修正|計画|实现|实施|修改|改动|方案|计划|구현|변경|계획',
)
/** Steps, but of something other than the work. */
const otherSteps =
  /verif|valid|test|reproduc|rollback|future|follow|manual|summary|next|провер|検証|確認|テスト|再現|验证|测试|复现/i

export function sectionRole(title: string): SectionRole {
  if (title.length > 120) return 'neutral'
  const name = title.replace(/^[^\p{L}`]+|[*_:：]/gu, '').trim()
  if (steps.test(name))
    return !otherSteps.test(name) ? 'steps' : /^next steps$/i.test(name) ? 'neutral' : 'aside'
  if (aside.test(name)) return 'aside'
  return work.test(name) ? 'work' : 'neutral'
}
