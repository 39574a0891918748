/* What `tessera --doctor` learns from inside GIMP. */
#pragma once

void ts_doctor_send_facts(void);
