// All of pqsig's public API. Names in pqsig::detail are not part of it.
#pragma once

#include "pqsig/bytes.h"
#include "pqsig/error.h"
#include "pqsig/registry.h"
#include "pqsig/scheme.h"
#include "pqsig/schemes/emle.h"
#include "pqsig/schemes/hybrid.h"
#include "pqsig/schemes/mq.h"
#include "pqsig/schemes/pqsigrm.h"
#include "pqsig/schemes/standard.h"
#include "pqsig/schemes/zk.h"
#include "pqsig/version.h"
