export const VIEW_JOBS = {};
