import { splitScreenshots } from '#shared/review/screenshots'
import { Markdown } from '../ui/markdown/Markdown'
import { Screenshot } from './screenshots/Screenshot'

/** The screenshots stand apart from the Markdown, so that no open code block can swallow one that the agent gets. */
export function CommentBody({ body }: { body: string }) {
  const { words, screenshots } = splitScreenshots(body)
  return (
    <>
      {words && <Markdown blocks text={words} />}
      {screenshots.length > 0 && (
        <div className="screenshots">
          {screenshots.map((name) => (
            <Screenshot key={name} name={name} />
          ))}
        </div>
      )}
    </>
  )
}
