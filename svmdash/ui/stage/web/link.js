// Sends the visitor's events to batches.py, in order, and no faster than the server answers them.
const LOST_AFTER_MS = 8000;
// On a network this slow, a second batch sets out while the first is still on its way.
const DISTANT_MS = 80;

// The quickest round trip so far, without the server's own time.
let networkMs = null;

export class Link {
  // `post` sends a batch.
  constructor(post) {
    this.post = post;
    this.sender = Math.random().toString(36).slice(2);
    this.waiting = [];
    this.unanswered = [];
    this.moving = false;
    this.sent = 0;
    this.answered = 0;
    this.sentAt = new Map();
    this.spacingMs = 0;
  }

  close() {
    clearTimeout(this.timer);
  }

  // Whether the server has seen everything that the visitor did.
  get settled() {
    return !this.waiting.length && !this.unanswered.length;
  }

  // A move that is still waiting gives way to the next of its kind.
  send(name, value, moving = false) {
    const event = { name, value, moving };
    const last = this.waiting.at(-1);
    if (last?.name === name && last.moving) {
      this.waiting.pop();
      if (last.value?.first) event.value = { ...value, first: true };
    }
    this.waiting.push(event);
    this.moving = moving;
    this.sendWhenDue();
  }

  sendWhenDue() {
    const inFlight = this.sent - this.answered;
    if (!this.waiting.length) return;
    if (!inFlight) {
      this.flush();
    } else if (inFlight === 1 && networkMs > DISTANT_MS) {
      this.flushIn(this.sentAt.get(this.sent) + this.spacingMs - performance.now());
    }
  }

  // Ask for the scene again after a while, unless an answer is due anyway.
  poll(delayMs) {
    if (this.sent === this.answered) this.flushIn(delayMs);
  }

  flushIn(delayMs) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), delayMs);
  }

  // An event is repeated until it is answered, as Streamlit may drop a batch in favour of a later one.
  flush() {
    this.sent += 1;
    this.sentAt.set(this.sent, performance.now());
    for (const { name, value } of this.waiting.splice(0)) this.unanswered.push({ name, value, batch: this.sent });
    this.flushIn(LOST_AFTER_MS);
    this.post({ sender: this.sender, number: this.sent, events: this.unanswered, moving: this.moving });
  }

  // Whether a later batch has been answered already.
  isOvertaken({ sender, answers }) {
    return sender === this.sender && answers < this.answered;
  }

  acknowledge({ sender, answers, serverMs }) {
    if (sender === this.sender && answers > this.answered) {
      const roundTripMs = performance.now() - this.sentAt.get(answers);
      networkMs = Math.min(networkMs ?? Infinity, roundTripMs - serverMs);
      this.spacingMs = Math.max(serverMs, roundTripMs / 2);
      while (this.answered < answers) {
        this.answered += 1;
        this.sentAt.delete(this.answered);
      }
      this.unanswered = this.unanswered.filter((event) => event.batch > answers);
    }
    if (this.sent === this.answered) clearTimeout(this.timer);
    this.sendWhenDue();
  }
}
