#pragma once
other
