import { writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { dataPath, explainWrite, makeFolder } from '../../system/data-folder'
import { sha256 } from '../../system/sha256'

/** Saves a plan that has no file in the data folder. One name is one file, so a revision continues its review. */
export function keepPlan(agent: string, name: string, text: string): string {
  const path = dataPath('submitted', `${agent}-${sha256(name).slice(0, 12)}.md`)
  try {
    makeFolder(dirname(path))
    writeFileSync(path, text)
  } catch (error) {
    throw explainWrite(dataPath(), error)
  }
  return path
}
