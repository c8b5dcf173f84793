// What wasm-bindgen makes of `web/wasm`.
export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function respond(topic: string, body: string): string;
