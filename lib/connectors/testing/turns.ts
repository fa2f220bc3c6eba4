import { claimConnectors, runConnector } from '../connectors';

/** Runs the connectors, as the server would, until none is due. */
export async function runDue(store) {
  for (let due = await claimConnectors(store); due.length > 0; due = await claimConnectors(store))
    await Promise.all(due.map((state) => runConnector(store, state)));
}
