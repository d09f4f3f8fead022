import { command } from '../command.ts';
import { deviceOption } from '../options.ts';

command(
  'doctor',
  'check Node, Java, Maven, Neo4j, TensorFlow and the device',
  () => import('../commands/doctor.ts'),
).addOption(deviceOption());
