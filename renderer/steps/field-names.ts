import { capitalised } from '../ui/wording'

const names: Record<string, string> = {
  name: 'Title',
  'how-to-verify': 'How',
  'what-built': 'Built',
  'resume-signal': 'Resume',
  acceptance_criteria: 'Accept',
  depends_on: 'After',
  requirements: 'Covers',
  truths: 'Must be true',
  artifacts: 'Must exist',
  key_links: 'Must link',
  user_setup: 'You set up',
  boundaries: 'Out of scope',
  file_count: 'Files',
  'checkpoint:human-verify': 'Human check',
  'checkpoint:decision': 'Decision',
  'checkpoint:human-action': 'Human action',
  tdd: 'TDD',
}

/** What a field or a task type is called on the screen. */
export const labelOf = (name: string) =>
  (Object.hasOwn(names, name) && names[name]) || capitalised(name.replace(/[_-]/g, ' '))
