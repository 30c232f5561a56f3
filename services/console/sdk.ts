// All that the console knows of the server is what any game can import as `droveway/client`.
export * from "../../libs/client/index.ts";
