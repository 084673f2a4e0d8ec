import { letters } from '../lines'

/** What a heading's words say about the section below it. */
export type SectionRole =
  /** It names the steps outright. */
  | 'steps'
  /** It holds the work, if anything there is numbered. */
  | 'work'
  /** Whatever is listed there is not work to do: goals, risks, checks, background. */
  | 'aside'
  | 'neutral'

/** `\b` knows only ASCII, and CJK words need no boundary. In a word, `~` stands for any ending. */
const anyOf = (spaced: string, unspaced: string) =>
  new RegExp(
    `(?<![${letters}\`/_.])(?:${spaced.replaceAll('~', `[${letters}]+`)})(?![${letters}\`/_])|${unspaced}`,
  )

const aside = anyOf(
  'verif~|validation|testing|tests|test (?:plan|cases|strategy|scenarios)|acceptance|criteria|definition of done|qa|' +
    'risks?|goals?|non-goals?|objectives?|purpose|context|background|overview|summary|motivation|problems?|issues?|causes?|' +
    'current|existing|findings|analysis|requirements|constraints|assumptions|prerequisites|dependencies|questions|' +
    'decisions?|alternatives|options|trade-?offs|considerations|principles|references|sources|links|notes|appendix|glossary|contents|' +
    'scope|future|follow-?ups?|deferred|rollback|recovery|edge cases|examples?|usage|flows?|architecture|structure|benefits|' +
    'metrics|outcomes?|results?|reproduce|reproduction|review|log|discoveries|post-completion|kill|why|how it works|' +
    'провер~|тестирование|критери~|риски?|цел[ьи]|контекст|обзор|проблем~|требования|вопросы|ссылки|источники|не входит|границы|' +
    'objetivos?|contexto|riscos|riesgos|critérios|criterios|risiken|risques|rischi|ziele|kontext|contexte|סיכונים|المخاطر',
  '検証|確認|テスト|リスク|目的|目標|背景|概要|課題|要件|前提|参考|対象外|完了条件|验证|验收|测试|风险|目标|概述|问题|需求|现状|범위|검증|테스트|목표|배경|개요|위험',
)
const steps = anyOf(
  'steps|step-by-step|tasks|task (?:list|breakdown)|to-?dos?|action (?:items|plan)|work (?:items|breakdown|plan)|plan of work|milestones|' +
    '(?:implementation|execution|migration) (?:plan|sequence|order|phases|units|checklist|changes)|(?:key|proposed|planned|required|code) changes|' +
    '^(?:the )?(?:plan|changes|implementation)$|шаги|задачи|этапы|(?:план|порядок) (?:работ|действий|реализации|выполнения)|что (?:нужно |надо )?с?делать|order of (?:implementation|work|execution)|^(?:план|реализация|изменения)$|passos|pasos|tarefas|tareas|étapes|schritte',
  '手順|ステップ|タスク|実装計画|実装内容|変更内容|作業内容|実装順|作業順|やること|(?:执行|实施|实现)顺序|待办|步骤|步驟|任务|任務|实施计划|实现计划|执行计划|단계|작업',
)
const work = anyOf(
  'implementation|changes?|plan|approach|solution|fix(?:es)?|phases|execution|work|progress|checklist|roadmap|modifications|to (?:modify|create|change)|sequence|' +
    'реализаци~|изменени~|план|решение|implementação|implementación',
  '実装|変更|修正|計画|实现|实施|修改|改动|方案|计划|구현|변경|계획',
)
/** Steps, but of something other than the work. */
const otherSteps =
  /verif|valid|test|reproduc|rollback|future|follow|manual|summary|next|провер|検証|確認|テスト|再現|验证|测试|复现/i

export function sectionRole(title: string): SectionRole {
  if (title.length > 120) return 'neutral'
  const name = title
    .replace(/^[^\p{L}`]+|[*_:：]/gu, '')
    .trim()
    .toLowerCase()
  if (steps.test(name))
    return !otherSteps.test(name) ? 'steps' : /^next steps$/i.test(name) ? 'neutral' : 'aside'
  if (aside.test(name)) return 'aside'
  return name.split(' ').length <= 5 && work.test(name) ? 'work' : 'neutral'
}

const notThisWork = /future|deferred|out of scope|example|appendix|later/i
const procedure =
  /verif|valid|test|roll ?back|reproduc|flow|how it works|current|existing|usage|провер|検証|確認|验证|测试/i

/** Writers often put "### Task 1" under whichever heading came last, so only some sections disown what they hold. */
export const disowns = (section: string, form: string) =>
  notThisWork.test(section) || (form === 'step' && procedure.test(section))

const verbs = new Set(
  (
    'add adjust apply audit build bump call change check clean commit configure confirm connect convert copy create ' +
    'define delete deploy disable document drop edit enable ensure export expose extend extract find fix generate handle ' +
    'implement import initialise initialize inspect install integrate introduce investigate keep make merge migrate modify ' +
    'move open pass port publish read rebuild refactor register remove rename replace return review rewrite run set ship ' +
    'split store switch test update upgrade use validate verify wire wrap write'
  ).split(' '),
)
const orders =
  /^[*_]{0,2}(?:[а-яё]{3,}(?:ть|ти)(?![а-яё])|添加|新增|创建|修改|更新|删除|实现|运行|编写)|(?:する|追加|作成|修正|更新|削除|実装|추가|수정|구현)[*。.]{0,3}$/i

/** Whether a title tells someone to do something. */
export const isInstruction = (title: string) =>
  verbs.has(/^[*_]{0,2}([a-z]+)[ *]/i.exec(title)?.[1]?.toLowerCase() ?? '') || orders.test(title)
