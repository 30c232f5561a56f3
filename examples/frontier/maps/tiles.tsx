<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="tiles.png" width="128" height="32"/>
 <tile id="0" type="grass"/>
 <tile id="1" type="moss"/>
 <tile id="2" type="road"/>
 <tile id="3" type="paving"/>
 <tile id="4" type="field"/>
 <tile id="5" type="dirt"/>
 <tile id="6" type="ford"/>
 <tile id="7" type="bridge"/>
 <tile id="8" type="water"/>
 <tile id="9" type="fence"/>
 <tile id="10" type="tree">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11" type="rock">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12" type="wall">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13" type="roof">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14" type="tent">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="15" type="stairs"/>
</tileset>
