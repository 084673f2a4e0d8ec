import type { Lines, Target } from '#shared/checks/reference'
import { listOf } from '#shared/checks/wording'
import type { CodeFile } from '#shared/protocol/code'
import type { Checked } from '#shared/protocol/plans'
import { visible } from '#shared/review/text/visible'

export const whyNoText: Record<Extract<CodeFile, { kind: 'none' }>['why'], string> = {
  missing: 'There is no such file in the project.',
  outside: 'This path leads out of the project, so it is not read.',
  ignored: 'Git ignores this file. Such files may hold secrets, so it is not shown.',
  huge: 'This file is too large to show.',
  binary: 'This is a binary file, so there is no text to show.',
  unreadable: 'This file cannot be read.',
}

export const noDefinition = 'The project has this name, but no definition of it was found.'

export const oneLine = (line: number): Lines => ({ first: line, last: line })

export const placeName = ({ path, lines }: Target) => visible(lines ? `${path}:${lines.first}` : path)

/** The steps that write a file, or nothing if the plan does not. A plan may also name it outside its steps. */
export const stepsWriting = (path: string, checked?: Checked) =>
  checked?.code?.files.find((file) => file.path === path)?.steps

/** "Step 2", "Steps 2 and 3", or with no steps, "The plan". */
export const stepNames = (steps: number[]) =>
  steps.length === 0 ? 'The plan' : `${steps.length > 1 ? 'Steps' : 'Step'} ${listOf(steps.map(String))}`
