import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { complain } from '../ui/toasts'
import { useAnswer } from './host/ask'
import { native } from './host/route'
import { closeDialog } from './store'

const centre = (mark: HTMLElement | null) => mark?.scrollIntoView({ block: 'center' })

function Marked({ text, line }: { text: string; line: number }) {
  const lines = text.split('\n')
  return (
    <>
      {lines
        .slice(0, line - 1)
        .map((each) => `${each}\n`)
        .join('')}
      <mark ref={centre}>{lines[line - 1]}</mark>
      {lines.slice(line).join('\n')}
    </>
  )
}

/** A file that is not a plan, such as REQUIREMENTS.md, to read without leaving the plan. */
export function FileDialog({ path, line }: { path: string; line?: number }) {
  const { result: text, error } = useAnswer('file.read', { path })
  const name = path.split(/[\\/]/).at(-1) ?? path
  const footer = native && (
    <Button onClick={() => void native?.openInEditor(path, line).catch(complain)}>Open in my editor</Button>
  )
  return (
    <Dialog title={line ? `${name}, line ${line}` : name} wide onClose={closeDialog} footer={footer}>
      {error && <Banner tone="blocker">{error}</Banner>}
      {text !== undefined && (
        <pre className="written file-text">{line ? <Marked text={text} line={line} /> : text}</pre>
      )}
    </Dialog>
  )
}
