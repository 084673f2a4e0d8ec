/** A line of text, with the searched words marked in it. */
export function Marked({ text, words }: { text: string; words: string }) {
  const at = text.toLowerCase().indexOf(words.normalize().toLowerCase())
  const end = at + words.normalize().length
  return (
    <span className="one-line">
      {at < 0 ? text : text.slice(0, at)}
      {at >= 0 && <mark>{text.slice(at, end)}</mark>}
      {at >= 0 && text.slice(end)}
    </span>
  )
}
