import type { Ecosystem } from "../ecosystem.ts";

export const dotnet: Ecosystem = {
  id: "dotnet",
  languages: ["dotnet"],
  manifests: /\.(?:csproj|fsproj|vbproj|slnx?|CSPROJ|SLN)$/,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
};
