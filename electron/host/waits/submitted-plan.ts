import type { OpenPlan } from '../plans/open-plan'
import type { Queue } from './queue'
import { recordSubmitter, resumeForAnswer } from './resume'
import type { WaitServices } from './services'

interface Services extends Pick<WaitServices, 'store' | 'holders' | 'plans' | 'openProject'> {
  queue: Pick<Queue, 'where' | 'update'>
}

/** The plan that an agent submits. What it sends in answer to a verdict carries on that review. */
export function submittedPlan(
  { store, queue, holders, plans, openProject }: Services,
  root: string,
  path: string,
  session?: string,
): OpenPlan {
  const project = openProject(root)
  holders.settle(path)
  if (resumeForAnswer(store, queue, path, session)) holders.announce([path])
  const plan = plans.open(project.include(path))
  recordSubmitter(store, plan.id, path, session)
  return plan
}
