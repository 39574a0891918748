/* What `tessera --doctor` learns from inside GIMP. */
#pragma once

/* Sends the facts, and TS_EVENT_FAILED with the reason if a job fails or takes the slow route. */
void ts_doctor_examine(void);
