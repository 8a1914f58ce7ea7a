// The manifest counts these two complete weighted graphs uncut. By default each is cut to its strongest edges.
const CUT = {
  "formats/csv-edges/testComplexMatrix_edges.csv": { edges: "40", triangles: "25" },
  "formats/csv-matrix/complex_matrix.csv": { edges: "39", triangles: "41" },
};

/** A row of a manifest, with the counts that default settings give. */
export const asListed = (row) => ({ ...row, ...CUT[row.path] });
