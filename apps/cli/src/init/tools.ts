export interface ToolPreset {
  name: string;
  title: string;
  /** The command that puts its server on the PATH. */
  install: string;
}

export const TOOLS: ToolPreset[] = [
  {
    name: 'files',
    title: "Read a folder of the team's text files, through the MCP project's filesystem server",
    install: 'npm install --global @modelcontextprotocol/server-filesystem',
  },
];

/** For `employee.yaml`. The server has no network, so no argument can leave the machine. */
export function toolsOver(folder: string): object {
  const served = () => ({
    server: { command: ['mcp-server-filesystem', folder] },
    sandbox: { hosts: [] },
    openWorld: false,
  });
  return {
    find_documents: {
      description: "Finds the team's documents by file name.",
      tool: 'search_files',
      parameters: { pattern: 'A glob. "**/*" lists them all.' },
      arguments: { path: folder },
      ...served(),
    },
    read_document: {
      description: "Reads one of the team's documents.",
      tool: 'read_text_file',
      parameters: { path: 'As mcp_find_documents gives it.' },
      ...served(),
    },
  };
}
