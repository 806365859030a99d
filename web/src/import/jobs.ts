export const FILE_JOBS = {};
