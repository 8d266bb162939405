// The little of a browser that the libraries ask for.
export const navigator = undefined;
export const console = { log() {}, warn() {}, error() {} };
export class URL {
  pathname = "";
}
