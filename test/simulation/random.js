/** The one source of chance in a run. It is SplitMix32, so neighbouring seeds are unrelated. */
export class Random {
  #state;

  constructor(seed) {
    this.#state = seed;
    this.#state = this.#bits();
  }

  /** From `least` to `most`, both included. */
  between(least, most) {
    return least + Math.floor(this.#fraction() * (most - least + 1));
  }

  /** Like `between`, with every order of magnitude as likely as any other. */
  duration(least, most) {
    return Math.round(least * (most / least) ** this.#fraction());
  }

  chance(probability) {
    return this.#fraction() < probability;
  }

  pick(choices) {
    return choices[this.between(0, choices.length - 1)];
  }

  /** One key of `{ key: weight }`. */
  weighted(weights) {
    const entries = Object.entries(weights);
    let left = this.#fraction() * entries.reduce((sum, [, weight]) => sum + weight, 0);
    return entries.find(([, weight]) => (left -= weight) < 0)[0];
  }

  /** Shaped like a UUID. */
  id = () => {
    const hex = () => this.#bits().toString(16).padStart(8, '0');
    const [second, third] = [hex(), hex()];
    const middle = [second.slice(0, 4), second.slice(4), third.slice(0, 4), third.slice(4)];
    return `${hex()}-${middle.join('-')}${hex()}`;
  };

  #fraction() {
    return this.#bits() / 2 ** 32;
  }

  #bits() {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (bits ^ (bits >>> 15)) >>> 0;
  }
}
