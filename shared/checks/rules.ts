import type { Rule } from './rule'
import { checkpointRules } from './rules/checkpoints'
import { dependencyRules } from './rules/dependencies'
import { destructiveCommand } from './rules/destructive-commands'
import { frontmatterRules } from './rules/frontmatter'
import { hiddenTextRules } from './rules/hidden-text'
import { keyLinkRules } from './rules/key-links'
import { missingFileRules } from './rules/missing-files'
import { mustHaveRules } from './rules/must-haves'
import { protocolRules } from './rules/protocol'
import { readingRules } from './rules/reading'
import { requirementRules } from './rules/requirements'
import { scopeRules } from './rules/scope'
import { sectionRules } from './rules/sections'
import { taskWordingRules } from './rules/task-wording'
import { taskRules } from './rules/tasks'
import { waveRules } from './rules/waves'

export const rules: readonly Rule[] = [
  ...readingRules,
  ...frontmatterRules,
  ...sectionRules,
  ...hiddenTextRules,
  ...requirementRules,
  ...taskRules,
  ...checkpointRules,
  ...taskWordingRules,
  ...dependencyRules,
  ...waveRules,
  ...keyLinkRules,
  ...scopeRules,
  ...mustHaveRules,
  ...protocolRules,
  ...missingFileRules,
  destructiveCommand,
]
