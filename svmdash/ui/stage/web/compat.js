// The stage's only use of Streamlit's internals in the browser. tests/browser/test_stage.py holds its contract.
// Streamlit renders its whole app for each of a run's messages, which takes longer than drawing a chart.
// So the stage reads its answer as it arrives, and Streamlit is given the run's messages afterwards, all at once.
const PART_OF_A_RUN = ["newSession", "sessionStatusChanged", "delta", "pageInfoChanged", "pageProfile", "scriptFinished"];
// Streamlit catches up once the stage is at rest, and now and then during a drag.
const CHECK_MS = 30;
const LONGEST_MS = 1000;

const shortcuts = new WeakMap();

function appAbove(node) {
  let fiber = node[Object.keys(node).find((key) => key.startsWith("__reactFiber$"))];
  while (fiber && !fiber.stateNode?.connectionManager) fiber = fiber.return;
  return fiber?.stateNode;
}

// Set a component's state, and tell the server now. Streamlit would do so on a timer, which waits for the next frame.
export function sendAtOnce({ parentElement, setStateValue }, name, value) {
  const widgets = appAbove(parentElement)?.widgetMgr;
  // Another widget's change that is about to be sent takes this one along.
  const isFree = widgets?.flushScheduled === false;
  if (isFree) widgets.scheduleFlush = (fragment) => widgets.sendUpdateWidgetsMessage(fragment);
  try {
    setStateValue(name, value);
  } finally {
    if (isFree) delete widgets.scheduleFlush;
  }
}

// Hand `take` the data that fragment runs send to a component, ahead of Streamlit, until the whole page is run.
// `isBusy` says whether Streamlit should still wait. Where this finds no connection, the data comes the usual way.
export function readAhead({ name, parentElement }, take, isBusy) {
  const connection = appAbove(parentElement)?.connectionManager.websocketConnection;
  if (!connection?.args?.onMessage) return;
  if (!shortcuts.has(connection)) shortcuts.set(connection, new Shortcut(connection));
  shortcuts.get(connection).reader = { name, take, isBusy };
}

class Shortcut {
  constructor(connection) {
    const listeners = connection.args;
    this.connection = connection;
    this.reader = null;
    this.held = [];
    this.deliver = listeners.onMessage;
    listeners.onMessage = (message, size) => this.receive(message, size);
  }

  receive(message, size) {
    if (message.type === "newSession" && !message.metadata.run?.fragmentIds.length) this.reader = null;
    if (!this.held.length) this.heldSince = performance.now();
    this.held.push([message, size]);
    if (!this.reader || !PART_OF_A_RUN.includes(message.type)) {
      this.release();
      return;
    }
    const component = message.delta?.newElement?.bidiComponent;
    if (component?.componentName === this.reader.name) this.reader.take(component.bytes);
    this.timer ??= this.releaseAtRest();
  }

  releaseAtRest() {
    return setTimeout(() => {
      const canWait = this.reader.isBusy() && performance.now() - this.heldSince < LONGEST_MS;
      if (canWait) this.timer = this.releaseAtRest();
      else this.release();
    }, CHECK_MS);
  }

  release() {
    clearTimeout(this.timer);
    this.timer = null;
    // The end of a run ages Streamlit's cache of large elements. Several at once would drop an element that the batch
    // under way has named as held, and Streamlit then closes the connection for good.
    const { connection } = this;
    let ageing = null;
    connection.incrementMessageCacheRunCount = (...details) => (ageing = details);
    try {
      for (const [message, size] of this.held.splice(0)) this.deliver(message, size);
    } finally {
      delete connection.incrementMessageCacheRunCount;
    }
    if (ageing) connection.incrementMessageCacheRunCount(...ageing);
  }
}
