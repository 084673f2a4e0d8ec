import * as v from 'valibot'

const json = v.pipe(v.string(), v.parseJson())

/**
 * Reads JSON from the store and checks it. The value comes back as it was stored, since valibot's own output would
 * lack every field that the schema does not name. `problem` quotes none of the value, which may hold a secret.
 */
export function parseStored<Value>(
  schema: v.GenericSchema<Value, unknown>,
  text: string,
): { readable: true; value: Value } | { readable: false; problem: string } {
  const parsed = v.safeParse(json, text)
  if (!parsed.success) return { readable: false, problem: 'it is not JSON' }
  const [issue] = v.safeParse(schema, parsed.output, { abortEarly: true }).issues ?? []
  if (issue)
    return {
      readable: false,
      problem: `its ${v.getDotPath(issue) ?? 'value'} is missing or of the wrong type`,
    }
  return { readable: true, value: parsed.output as Value }
}
