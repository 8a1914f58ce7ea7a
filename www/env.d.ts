/// <reference types="vite/client" />
/// <reference types="vite-plugin-pwa/vanillajs" />

declare module "virtual:core-gzip" {
  const base64: string;
  export default base64;
}
