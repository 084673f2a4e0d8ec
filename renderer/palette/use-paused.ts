import { useEffect, useState } from 'react'

const pauseMs = 120

/** The query as it was at the last pause in the typing, for searches that read many files. */
export function usePaused(query: string): string {
  const [words, setWords] = useState('')
  useEffect(() => {
    const timer = setTimeout(setWords, pauseMs, query)
    return () => clearTimeout(timer)
  }, [query])
  return words
}
