#pragma once

#include "svm/error.h"
#include "svm/field.h"
#include "svm/matrix.h"
#include "svm/model.h"
#include "svm/options.h"
#include "svm/overview.h"
#include "svm/primal.h"
#include "svm/teaching.h"
#include "svm/testing.h"
#include "svm/training.h"
#include "svm/tuning.h"
