import { once } from 'node:events'
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { messageOf } from '#shared/protocol/refusal'
import { version } from '../../../../package.json'
import { createTools } from './tools'

const instructions =
  'Before you change code, check your plan with check_plan and submit it with submit_plan. A person reviews it. Start the work only when the status is "approved".'

const progressMs = 10_000

export async function run(): Promise<number> {
  const server = new Server({ name: 'planroom', version }, { capabilities: { tools: {} }, instructions })
  const tools = createTools(() => server.getClientVersion()?.name.slice(0, 60) || undefined)

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, description, inputSchema, readOnly }) => ({
      name,
      description,
      inputSchema,
      annotations: { readOnlyHint: readOnly },
    })),
  }))

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken
    let progress = 0
    // Some clients restart their timeout on each report.
    const reports = setInterval(() => {
      if (progressToken !== undefined)
        void sendNotification({
          method: 'notifications/progress',
          params: { progressToken, progress: ++progress },
        })
    }, progressMs)
    try {
      const tool = tools.find(({ name }) => name === params.name)
      if (!tool)
        throw new Error(
          `There is no tool "${params.name}". The tools are ${tools.map(({ name }) => name).join(', ')}.`,
        )
      const result = await tool.call(params.arguments ?? {}, signal)
      return {
        content: [{ type: 'text', text: JSON.stringify(result, undefined, 1) }],
        structuredContent: result,
      }
    } catch (error) {
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true }
    } finally {
      clearInterval(reports)
    }
  })

  await server.connect(new StdioServerTransport())
  await once(process.stdin, 'end')
  // Reviews that are still open would keep the process alive.
  return process.exit(0)
}
