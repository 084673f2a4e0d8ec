import { rules } from '#shared/checks/rules'
import { readSettingsFile } from './settings-file'

/** A project's settings and what is wrong in them. Code that needs only the folders need not load the rules. */
export const readSettings = (root: string) => readSettingsFile({ root, ruleIds: rules.map(({ id }) => id) })
