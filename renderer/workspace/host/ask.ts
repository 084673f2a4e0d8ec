import { useEffect, useRef, useState } from 'react'
import type { CommandInput, CommandName, CommandResult } from '#shared/protocol/messages'
import { messageOf } from '#shared/protocol/refusal'
import { complain } from '../../ui/toasts'
import { connection } from './connection'

/** Sends a command, and shows a refusal to the user. Says whether it was carried out. */
export const ask = <Name extends CommandName>(name: Name, input: CommandInput<Name>, id?: string) =>
  connection.send(name, input, id).then(
    () => true,
    (error: unknown) => (complain(error), false),
  )

interface Answer<Result> {
  /** The latest result, which stays until the next has come. */
  result?: Result
  error?: string
  /** The result is for the present input. */
  fresh: boolean
}

/** The host's answer to a question, asked again whenever the input or `cause` changes. With no input, nothing is asked. */
export function useAnswer<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name> | undefined,
  cause?: unknown,
): Answer<CommandResult<Name>> {
  const question = JSON.stringify(input) as string | undefined
  const [answer, setAnswer] = useState<{
    question?: string
    cause?: unknown
    result?: CommandResult<Name>
    error?: string
  }>({})
  const turn = useRef<Promise<unknown>>(Promise.resolve())
  useEffect(() => {
    if (!question) return undefined
    let wanted = true
    // One question at a time, so that typing does not queue up work for the host.
    turn.current = turn.current.then(
      () =>
        wanted &&
        connection.send(name, JSON.parse(question) as CommandInput<Name>).then(
          (result) => wanted && setAnswer({ question, cause, result }),
          (error: unknown) => wanted && setAnswer({ question, cause, error: messageOf(error) }),
        ),
    )
    return () => void (wanted = false)
  }, [name, question, cause])
  return {
    result: answer.result,
    error: answer.error,
    fresh: !!question && answer.question === question && answer.cause === cause,
  }
}
